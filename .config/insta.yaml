behavior:
  # A new fixture gets its snapshot unasked, once its answer has been checked.
  update: unseen
