"""What every layer uses: model base classes, typed-in values and bits of English."""
