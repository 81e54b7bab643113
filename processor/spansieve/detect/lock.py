"""All detectors share models and caches, so one lock guards them. Most of the work holds the GIL anyway."""

import threading

LOCK = threading.RLock()
