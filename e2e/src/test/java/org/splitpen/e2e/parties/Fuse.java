package org.splitpen.e2e.parties;

import java.util.Set;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.party.audit.Witness;

/** Kills a party at its nth step. From then on, nothing that it does has any effect. */
final class Fuse {
  private int left = -1;
  private boolean blown;
  private String at = "";

  synchronized void blowAfter(int steps) {
    left = steps;
  }

  synchronized void replace() {
    left = -1;
    blown = false;
  }

  /** Whether the party is still there to take this step. */
  synchronized boolean allows(String step) {
    if (!blown && left >= 0 && left-- == 0) {
      blown = true;
      at = step;
    }
    return !blown;
  }

  synchronized boolean isBlown() {
    return blown;
  }

  synchronized String blownAt() {
    return at;
  }

  /** That happens by the clock, and would shift the steps that a test counts. */
  private static boolean isExchangingCheckpoints() {
    return StackWalker.getInstance()
        .walk(frames -> frames.anyMatch(it -> it.getClassName().equals(Witness.class.getName())));
  }

  /** {@code real}, with each of these methods a step. */
  <T> T before(Set<String> methods, Class<T> type, T real, ProblemType failure) {
    return type.cast(
        java.lang.reflect.Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (_, method, arguments) -> {
              if (methods.contains(method.getName())
                  && (isExchangingCheckpoints() ? isBlown() : !allows(method.getName()))) {
                throw new Problem(failure, "the party has crashed", "start it again");
              }
              try {
                return method.invoke(real, arguments);
              } catch (java.lang.reflect.InvocationTargetException e) {
                throw e.getCause();
              }
            }));
  }
}
