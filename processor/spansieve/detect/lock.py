"""A detector and its masker serve one thread at a time. Most of the work holds the GIL anyway.

Single texts have their own detectors and lock, so that an app's call never waits for a batch that is being exported.
"""

import threading

LOCK, TEXT_LOCK = threading.RLock(), threading.RLock()
