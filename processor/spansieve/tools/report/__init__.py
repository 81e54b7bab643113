"""Tables, charts and pages about stored traces."""
