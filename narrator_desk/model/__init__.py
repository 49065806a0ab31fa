"""The words that every layer shares: documents, effects, events and questions."""
