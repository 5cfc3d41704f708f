"""The optional language model. It orders, agrees and explains; code checks all that it says."""
