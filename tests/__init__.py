import os

# As in the command. Idle BLAS threads spin, and would starve the other workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
