"""What takes a real browser or a second render: one-file decks, PDFs and inspecting pages."""
