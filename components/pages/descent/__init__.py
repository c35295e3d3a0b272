"""The Descent page: runs of gradient descent, played on the loss surface."""
