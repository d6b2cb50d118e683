"""Compares `kith import` with LadybugDB's COPY FROM, as whole processes on the same files."""
