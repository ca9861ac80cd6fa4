"""Askers: from requests to results, by SGCM's search, a consensus of SGCMs, or a pointer-generator."""
