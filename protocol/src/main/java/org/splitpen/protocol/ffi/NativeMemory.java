package org.splitpen.protocol.ffi;

import static java.lang.foreign.ValueLayout.ADDRESS;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.splitpen.protocol.secret.Wipeable;

/** The native buffers of one call, on one thread. They are wiped before they are freed. */
public final class NativeMemory implements Wipeable {
  private final Arena arena = Arena.ofConfined();
  private final List<MemorySegment> buffers = new ArrayList<>();

  public MemorySegment allocate(long bytes) {
    buffers.add(arena.allocate(bytes, Long.BYTES));
    return buffers.getLast();
  }

  public MemorySegment copyOf(byte[] bytes) {
    return allocate(bytes.length).copyFrom(MemorySegment.ofArray(bytes));
  }

  /** A C array of pointers. */
  public MemorySegment pointers(List<MemorySegment> targets) {
    MemorySegment array = allocate(ADDRESS.byteSize() * targets.size());
    for (int i = 0; i < targets.size(); i++) {
      array.setAtIndex(ADDRESS, i, targets.get(i));
    }
    return array;
  }

  public boolean isOpen() {
    return arena.scope().isAlive();
  }

  @Override
  public void close() {
    if (isOpen()) {
      buffers.forEach(buffer -> buffer.fill((byte) 0));
      arena.close();
    }
  }
}
