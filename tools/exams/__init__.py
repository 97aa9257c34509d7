"""Printable exams and their keys, drawn from the question bank in teaching/exams."""
