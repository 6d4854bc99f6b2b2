"""What a run writes: feeds in three formats, and the overview of their health."""
