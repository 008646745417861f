"""A parcel depot with two arms, which hand goods over from one side to the other."""
