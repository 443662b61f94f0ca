"""Builds what is published: the browser edition, and everything else of a release."""
