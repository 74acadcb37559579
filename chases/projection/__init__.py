"""What each audience may see. Templates get these views, never the state, so they cannot leak a secret."""
