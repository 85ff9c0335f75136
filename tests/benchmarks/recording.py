"""How many frames of the real game's recording a run would press on.

python -m tests.benchmarks.recording
"""

import os
from pathlib import Path

from tests.support.recording import watch_recording

if __name__ == "__main__":
    frames = watch_recording(Path(os.environ["EXABOT_REFERENCE_DATA"]))
    accepted = [frame.is_accepted for frame in frames if frame.is_recognized]
    print(f"{len(frames)} frames, {len(accepted)} recognized, {sum(accepted)} of those accepted")
