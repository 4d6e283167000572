"""Python's collector, set for a program with a large heap that is nearly all in use."""

import atexit
import gc


def collect_rarely() -> None:
    # By default it goes over the imports, or a long history, again and again while they are being read.
    gc.set_threshold(50_000)
    # And once more at the end, when the memory is about to be given back anyway.
    atexit.register(gc.freeze)
