"""The trace buffer: masked spans wait here, inside the spool, until their trace can be assembled."""
