"""The dock supply path: GBFS poller, push API and PyFlink job."""
