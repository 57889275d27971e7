// Only its name is read, and its kernel folder is included by another operator.
OP_ADD(Stores);
