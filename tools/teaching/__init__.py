"""What a teacher needs beside the book: routes through it, lesson plans, slides, and a seed."""
