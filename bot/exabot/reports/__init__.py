"""Reports: what a run saw and did, kept so that a fault can be mended from afar."""
