package org.splitpen.api.auditfiles;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;

/**
 * Brings rows with the same id together, however many there are. They are dealt by id into
 * temporary files, and only one of those is in memory at a time.
 */
final class Piles implements AutoCloseable {
  private static final long LOG_BYTES_IN_A_PILE = 32 << 20;
  private static final int MOST = 256;
  private static final int BUFFERED_ROWS = 512;

  private record Pile(FileChannel file, ByteBuffer pending) {}

  private final Path folder;
  private final List<Pile> piles = new ArrayList<>();

  /** For the rows of logs that have so many bytes in all. */
  Piles(Path folder, long logBytes) {
    this.folder = folder;
    try {
      for (int i = 0; i <= Math.min(logBytes / LOG_BYTES_IN_A_PILE, MOST - 1); i++) {
        Path file = Files.createTempFile(folder, "splitpen", ".tmp");
        piles.add(
            new Pile(
                FileChannel.open(file, READ, WRITE, DELETE_ON_CLOSE),
                ByteBuffer.allocate(BUFFERED_ROWS * Row.BYTES)));
      }
    } catch (IOException e) {
      close();
      throw unusable(e);
    }
  }

  void add(Row row) {
    Pile pile = piles.get(Math.floorMod(row.low(), piles.size()));
    synchronized (pile.pending) {
      row.writeTo(pile.pending);
      if (!pile.pending.hasRemaining()) {
        flush(pile);
      }
    }
  }

  void forEachId(Consumer<List<Row>> judge) {
    for (Pile pile : piles) {
      List<Row> rows = load(pile);
      rows.sort(Row.BY_ID);
      for (int from = 0, to = 1; to <= rows.size(); to++) {
        if (to == rows.size() || Row.BY_ID.compare(rows.get(from), rows.get(to)) != 0) {
          judge.accept(rows.subList(from, to));
          from = to;
        }
      }
    }
  }

  private void flush(Pile pile) {
    try {
      for (pile.pending.flip(); pile.pending.hasRemaining(); ) {
        pile.file.write(pile.pending);
      }
      pile.pending.clear();
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private List<Row> load(Pile pile) {
    flush(pile);
    var rows = new ArrayList<Row>();
    ByteBuffer bytes = pile.pending;
    try {
      for (pile.file.position(0); pile.file.read(bytes) > 0; bytes.compact()) {
        for (bytes.flip(); bytes.remaining() >= Row.BYTES; ) {
          rows.add(Row.readFrom(bytes));
        }
      }
      return rows;
    } catch (IOException e) {
      throw unusable(e);
    }
  }

  private Problem unusable(IOException cause) {
    return new Problem(
        ProblemType.BAD_FILE,
        Problem.badFile("keep temporary files in", folder, cause).detail(),
        "set TMPDIR to a folder with room for a sixth of the logs' size");
  }

  @Override
  public void close() {
    try {
      for (Pile pile : piles) {
        pile.file.close();
      }
    } catch (IOException e) {
      throw unusable(e);
    }
  }
}
