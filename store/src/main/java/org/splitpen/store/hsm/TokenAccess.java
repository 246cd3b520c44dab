package org.splitpen.store.hsm;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.files.SafeFiles;

/** Keeps a token usable: logs in again after any failure, and ends every call by a deadline. */
final class TokenAccess implements AutoCloseable {
  private static final Duration CALL_DEADLINE = Duration.ofSeconds(4);
  private static final Duration FIRST_LOGIN_DEADLINE = Duration.ofSeconds(60);
  private static final int THREADS = 4;

  private final Cryptoki module;
  private final HsmAddress address;
  private final Path pinFile;
  private final @Nullable SoftHsm softHsm;
  private final ReentrantReadWriteLock lock = new ReentrantReadWriteLock();
  // A native call cannot be interrupted, so callers wait for it from another thread.
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, Thread.ofPlatform().daemon().name("hsm-", 1).factory());

  private volatile @Nullable Login login;
  private boolean initialised;
  private @Nullable String refusedPin;

  TokenAccess(HsmAddress address, Path pinFile, @Nullable SoftHsm softHsm) {
    Path named = address.module();
    this.module = new Cryptoki(named != null ? named : SoftHsm.systemModule());
    this.address = address;
    this.pinFile = pinFile;
    this.softHsm = softHsm;
  }

  Cryptoki.TokenInfo open() {
    return run(FIRST_LOGIN_DEADLINE, (current, _) -> current.token);
  }

  <T> T run(BiFunction<Login, Session, T> work) {
    return run(CALL_DEADLINE, work);
  }

  /** For work that makes an object. */
  <T> T create(BiFunction<Login, Session, T> work) {
    SoftHsm own = softHsm;
    return run(
        own == null ? work : (login, session) -> own.durably(() -> work.apply(login, session)));
  }

  private <T> T run(Duration deadline, BiFunction<Login, Session, T> work) {
    Future<T> result = threads.submit(() -> loggedIn(work));
    try {
      return result.get(deadline.toNanos(), TimeUnit.NANOSECONDS);
    } catch (ExecutionException e) {
      throw switch (e.getCause()) {
        case Problem problem -> problem;
        case Cryptoki.Failure failure -> unavailable(String.valueOf(failure.getMessage()));
        case null, default -> new IllegalStateException(e);
      };
    } catch (TimeoutException e) {
      result.cancel(false);
      throw unavailable("it did not answer in time");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw unavailable("the party is stopping");
    }
  }

  private <T> T loggedIn(BiFunction<Login, Session, T> work) {
    if (login == null) {
      logInAgain();
    }
    lock.readLock().lock();
    try {
      Login current = login;
      if (current == null) {
        throw unavailable("it failed a moment ago");
      }
      return current.inSession(session -> work.apply(current, session));
    } catch (Cryptoki.Failure e) {
      // Tokens differ in what they answer after a restart, so any failure starts afresh.
      login = null;
      throw e;
    } finally {
      lock.readLock().unlock();
    }
  }

  private void logInAgain() {
    lock.writeLock().lock();
    try {
      if (login == null) {
        login = logIn(SafeFiles.readPin(pinFile));
      }
    } finally {
      lock.writeLock().unlock();
    }
  }

  private Login logIn(String pin) {
    // Trying a refused PIN every second would lock the token.
    if (pin.equals(refusedPin)) {
      throw wrongPin();
    }
    finalise();
    return softHsm == null ? start(pin) : softHsm.inTurn(() -> start(pin));
  }

  private Login start(String pin) {
    if (softHsm != null) {
      softHsm.initialise(module);
    } else {
      module.initialise();
    }
    initialised = true;
    try {
      return new Login(module, address, pin.getBytes(UTF_8));
    } catch (Cryptoki.Failure e) {
      if (Set.of(Ck.CKR_PIN_INCORRECT, Ck.CKR_PIN_INVALID, Ck.CKR_PIN_LEN_RANGE)
          .contains(e.returnValue)) {
        refusedPin = pin;
        throw wrongPin();
      }
      throw e;
    }
  }

  private void finalise() {
    if (initialised) {
      module.finalise();
      initialised = false;
    }
  }

  private Problem wrongPin() {
    return new Problem(
        ProblemType.WRONG_HSM_PIN,
        "the HSM refused the PIN in " + pinFile,
        "correct that file; a hardware token locks after a few wrong PINs");
  }

  private static Problem unavailable(String reason) {
    return new Problem(
        ProblemType.HSM_UNAVAILABLE,
        "the HSM failed: " + reason,
        "check the HSM; Splitpen logs in again by itself once it is back");
  }

  @Override
  public void close() {
    threads.shutdown();
    try {
      // A module that hangs is left to the end of the process.
      if (threads.awaitTermination(CALL_DEADLINE.toNanos(), TimeUnit.NANOSECONDS)) {
        finalise();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
