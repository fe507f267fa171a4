"""What the English words of a document say: stance, results, values and recorded output."""
