"""Requests in, HTML out: the tiny web server that lives in the page's worker."""
