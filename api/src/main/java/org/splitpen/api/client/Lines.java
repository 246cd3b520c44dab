package org.splitpen.api.client;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeoutException;
import java.util.function.Predicate;
import javax.net.ssl.SSLSocketFactory;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.jspecify.annotations.Nullable;

/**
 * A party's open connections. A request is sent and answered in its caller's thread, since the
 * JDK's client hands each through several.
 */
final class Lines implements AutoCloseable {
  private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);

  /** A firewall forgets an idle connection without a word. */
  private static final Duration LONGEST_IDLE = Duration.ofSeconds(50);

  private static final ScheduledThreadPoolExecutor DEADLINES = deadlines();

  /** No connection was made, so the party has seen nothing of the request. */
  static final class NeverLeft extends IOException {
    NeverLeft(@Nullable Throwable cause) {
      super(cause);
    }
  }

  private record Idle(Line line, Call fresh) {}

  private final SSLSocketFactory tls;

  /** The last one used comes first. */
  private final Deque<Idle> idle = new ArrayDeque<>();

  private final Set<Line> all = new HashSet<>();
  private boolean closed;

  Lines(SSLSocketFactory tls) {
    this.tls = tls;
  }

  private static ScheduledThreadPoolExecutor deadlines() {
    var timer =
        new ScheduledThreadPoolExecutor(1, Thread.ofPlatform().daemon().name("deadline").factory());
    timer.setRemoveOnCancelPolicy(true);
    // A deadline wakes the thread only if it is the earliest.
    var _ = timer.scheduleWithFixedDelay(() -> {}, 1, 1, SECONDS);
    return timer;
  }

  Line.Reply exchange(URI url, ClassicHttpRequest request, int maxReplyBytes, Call call)
      throws IOException {
    if (call.isOver()) {
      throw new NeverLeft(new TimeoutException());
    }
    Line warm = takeQuiet(url);
    if (warm != null) {
      try {
        return exchange(warm, request, maxReplyBytes, call);
      } catch (IOException e) {
        // The others have probably gone the same way, and each would cost a call its time.
        dropIdle(it -> it.line.url.equals(url));
        // A machine that has restarted says so only when it is written to.
        if (call.isOver() || !request.getMethod().equals("GET")) {
          throw e;
        }
      }
    }
    return exchange(open(url, call), request, maxReplyBytes, call);
  }

  private Line.Reply exchange(Line line, ClassicHttpRequest request, int maxReplyBytes, Call call)
      throws IOException {
    Future<?> deadline = DEADLINES.schedule(line::close, call.nanosLeft(), NANOSECONDS);
    boolean reusable = false;
    try {
      Line.Reply reply = line.exchange(request, maxReplyBytes);
      reusable = true;
      return reply;
    } catch (IOException e) {
      throw call.isOver() ? new SocketTimeoutException("deadline") : e;
    } finally {
      // A task that has begun can still be cancelled, so only the clock shows that it has not.
      deadline.cancel(false);
      giveBack(line, reusable && !call.isOver());
    }
  }

  private @Nullable Line takeQuiet(URI url) {
    for (Line line = takeIdle(url); line != null; line = takeIdle(url)) {
      if (line.isQuiet()) {
        return line;
      }
      giveBack(line, false);
    }
    return null;
  }

  private Line open(URI url, Call call) throws IOException {
    Line line = register(new Line(url));
    try {
      InetSocketAddress address = aside(line::lookUp, call);
      return aside(() -> line.connect(address, tls), call.forAtMost(CONNECT_TIMEOUT.toNanos()));
    } catch (NeverLeft e) {
      giveBack(line, false);
      throw e;
    }
  }

  /** In another thread, since closing a line ends neither a name's lookup nor a call to the HSM. */
  private static <T> T aside(Callable<T> step, Call call) throws NeverLeft {
    var task = new FutureTask<>(step);
    Thread.ofPlatform().daemon().name("connect").start(task);
    try {
      return task.get(call.nanosLeft(), NANOSECONDS);
    } catch (ExecutionException | TimeoutException e) {
      throw new NeverLeft(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new NeverLeft(e);
    }
  }

  private synchronized Line register(Line line) throws NeverLeft {
    if (closed) {
      line.close();
      throw new NeverLeft(new ClosedChannelException());
    }
    all.add(line);
    return line;
  }

  private synchronized @Nullable Line takeIdle(URI url) {
    if (!idle.isEmpty() && idle.getLast().fresh.isOver()) {
      dropIdle(it -> it.fresh.isOver());
    }
    for (var each = idle.iterator(); each.hasNext(); ) {
      Line line = each.next().line;
      if (line.url.equals(url)) {
        each.remove();
        return line;
      }
    }
    return null;
  }

  private synchronized void giveBack(Line line, boolean reusable) {
    if (reusable) {
      idle.push(new Idle(line, Call.within(LONGEST_IDLE)));
    } else {
      all.remove(line);
      line.close();
    }
  }

  private synchronized void dropIdle(Predicate<Idle> unwanted) {
    var dropped = idle.stream().filter(unwanted).toList();
    idle.removeAll(dropped);
    dropped.forEach(it -> giveBack(it.line, false));
  }

  /** Requests under way fail at once. */
  @Override
  public synchronized void close() {
    closed = true;
    all.forEach(Line::close);
  }
}
