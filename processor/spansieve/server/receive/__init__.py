"""The gRPC and HTTP receivers. They never parse a body; a worker does that."""
