package org.splitpen.api.auditfiles;

/** Where a line is: at which byte of which of a log's files. */
record Place(int file, long offset, long line) {}
