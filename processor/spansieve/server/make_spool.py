from spansieve.server.spool import Spool as make_spool

__all__ = ["make_spool"]
