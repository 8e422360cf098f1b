"""The labs as a static JupyterLite site, in which Python runs in the student's browser."""
