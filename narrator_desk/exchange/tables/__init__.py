"""Random tables in and out: Foundry, Markdown, CSV, plain text and spreadsheets."""
