"""What `make bench` times. Each module prints Markdown tables for docs/speed.md."""
