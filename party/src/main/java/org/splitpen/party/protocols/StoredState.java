package org.splitpen.party.protocols;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Call;
import org.splitpen.party.keys.KeyAccess;
import org.splitpen.protocol.ProtocolFailure;
import org.splitpen.protocol.link.KeyState;
import org.splitpen.protocol.link.Protocol;
import org.splitpen.protocol.link.Protocols;
import org.splitpen.protocol.link.Standing;
import org.splitpen.protocol.link.Step;
import org.splitpen.store.Store;
import org.splitpen.store.Tables;
import org.splitpen.store.keys.Key;

/** A key's state in this party's database. */
public record StoredState(Store store, String key) implements KeyState {
  private static final Duration PATIENCE = Duration.ofSeconds(3);
  private static final Duration PAUSE = Duration.ofMillis(1);

  /** Empty unless the key's protocol keeps a state. */
  public static Optional<Standing> standing(Tables tables, Key key) {
    return Protocols.named(key.protocol())
        .flatMap(Protocol::stateRules)
        .map(rules -> rules.standing(tables.protocolStates().state(key.id())));
  }

  public static boolean mustMove(Tables tables, Key key) {
    return standing(tables, key).filter(Standing::mustMove).isPresent();
  }

  /** Only a coordinator freezes a key. */
  public static boolean isFrozen(Store store, Tables tables, Key key) {
    return store.config().role() == PartyRole.COORDINATOR
        && standing(tables, key).filter(Standing::frozen).isPresent();
  }

  public static Problem frozen(String what) {
    return new Problem(
        ProblemType.KEY_FROZEN,
        what + " is frozen",
        "see splitpen key show and the alarms at the coordinator; key refresh --protocol %s or key unfreeze lets it sign again"
            .formatted(Protocols.DEFAULT));
  }

  @Override
  public byte[] read() {
    return store.read(tables -> tables.protocolStates().state(key));
  }

  @Override
  public byte[] change(Function<byte[], Change> change) {
    return store.write(tables -> {
      String name = KeyAccess.existing(tables, key).name();
      Change made = change.apply(tables.protocolStates().state(key));
      tables.protocolStates().setState(key, made.state());
      if (made.alarm() != null) {
        tables.alarms().raise("the key %s %s".formatted(name, made.alarm()));
      }
      return made.state();
    });
  }

  @Override
  public <T> T alone(Step<T> step) throws ProtocolFailure {
    var result = new ArrayList<T>();
    var failure = new ArrayList<ProtocolFailure>();
    Runnable work =
        () -> {
          try {
            result.add(step.run());
          } catch (ProtocolFailure e) {
            failure.add(e);
          }
        };
    for (Call call = Call.within(PATIENCE); !store.exclusively("state/" + key, work); ) {
      if (call.isOver()) {
        throw new Problem(
            ProblemType.OVERLOADED, "the key signs one digest at a time, and is busy", "try again");
      }
      LockSupport.parkNanos(PAUSE.toNanos());
    }
    if (!failure.isEmpty()) {
      throw failure.getFirst();
    }
    return result.getFirst();
  }
}
