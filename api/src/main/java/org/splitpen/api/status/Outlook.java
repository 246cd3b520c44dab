package org.splitpen.api.status;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Whether one party would sign now, for every key that the caller may see. */
public record Outlook(List<Group> groups) {
  /** Keys, by id, that stand alike, and whose shares here are of this epoch and attempt. */
  public record Group(State state, long epoch, long attempt, List<String> keys) {}

  /** The first thing in a signature's way at this party, whoever asks for it. */
  public enum State {
    READY,
    NEEDS_APPROVAL,
    BY_CARD,
    CARD_SPENT,
    DISABLED,
    FROZEN,
    EXPIRED,
    OUTSIDE_HOURS,
    RATE_USED_UP,
    TOO_FEW_APPROVERS,
    NO_MATERIAL,
    NO_HSM,
    NO_SHARE;

    @JsonValue
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
  }

  public Map<String, Group> byKey() {
    var byKey = new HashMap<String, Group>();
    groups.forEach(group -> group.keys.forEach(key -> byKey.put(key, group)));
    return byKey;
  }
}
