package org.splitpen.api.policy;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;

/** A policy's rules, each in its one clean spelling. One that is absent allows everything. */
public record PolicyView(
    @Nullable String rate,
    @Nullable List<String> clients,
    @Nullable List<String> hours,
    @Nullable Instant expires,
    @Nullable Approvals approvals) {

  public static final PolicyView NONE = new PolicyView(null, null, null, null, null);

  private static final Pattern PLAIN = Pattern.compile("[A-Za-z][A-Za-z0-9._-]*");
  private static final Pattern ODD_BLANK = Pattern.compile("[\\h&&[^ ]]");

  /** The rules as a policy file has them, one a line. */
  public List<String> lines() {
    var lines = new ArrayList<String>();
    if (rate != null) {
      lines.add("rate: " + rate);
    }
    if (clients != null) {
      lines.add("clients: " + list(clients));
    }
    if (hours != null) {
      lines.add("hours: " + (hours.size() == 1 ? hours.getFirst() : list(hours)));
    }
    if (expires != null) {
      lines.add("expires: " + expires);
    }
    if (approvals != null) {
      lines.add("approvals: {need: %d, from: %s}".formatted(approvals.need, list(approvals.from)));
    }
    return lines;
  }

  private static String list(List<String> items) {
    return items.stream()
        .map(it -> PLAIN.matcher(it).matches() ? it : quoted(it))
        .collect(Collectors.joining(", ", "[", "]"));
  }

  private static String quoted(String text) {
    return ODD_BLANK
        .matcher(Json.MAPPER.writeValueAsString(text))
        .replaceAll(it -> "\\\\u%04x".formatted((int) it.group().charAt(0)));
  }

  /** So many of these approvers must agree. */
  public record Approvals(int need, List<String> from) {}
}
