package org.splitpen.api.audit;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;
import org.splitpen.api.client.Call;
import org.splitpen.api.client.PartyClient;

/** A party's audit routes. */
public final class AuditClient {
  private static final Duration ARCHIVE_PATIENCE = Duration.ofSeconds(60);

  private final PartyClient party;

  public AuditClient(PartyClient party) {
    this.party = party;
  }

  /** Oldest first, from a page's {@code next} or from 0. */
  public AuditPage page(AuditFilter filter, long after) {
    return party.call("GET", "/v1/audit?after=" + after + query(filter), null, AuditPage.class);
  }

  /** Newest first. */
  public AuditSearch search(AuditFilter filter, long before, int limit) {
    String path = "/v1/audit/search?before=" + before + "&limit=" + limit + query(filter);
    return party.call("GET", path, null, AuditSearch.class);
  }

  /** The records with these digests, or digests that start so, in the archive after a number. */
  public ArchivePage archived(List<String> digests, long after) {
    String path = "/v1/audit/archived?after=" + after + "&digests=" + String.join(",", digests);
    return party
        .connection()
        .json("GET", path, null, ArchivePage.class, Call.within(ARCHIVE_PATIENCE));
  }

  public AuditState state() {
    return party.call("GET", "/v1/audit/state", null, AuditState.class);
  }

  /** Has the party sign a checkpoint, and returns the first line of an export up to it. */
  public LogHeader beginExport() {
    return party.call("POST", "/v1/audit/exports", null, LogHeader.class);
  }

  /** Writes the whole export, unless it is {@code unwanted} before then. */
  public void export(LogHeader header, OutputStream out, BooleanSupplier unwanted)
      throws IOException {
    long last = header.last().number();
    out.write((Json.MAPPER.writeValueAsString(header) + "\n").getBytes(UTF_8));
    var page = new LogLines("", header.first(), 0);
    while (page.checkpoint() <= last && !unwanted.getAsBoolean()) {
      String path =
          "/v1/audit/lines?checkpoint=%d&skip=%d&last=%d"
              .formatted(page.checkpoint(), page.skip(), last);
      page = party.call("GET", path, null, LogLines.class);
      out.write(page.text().getBytes(UTF_8));
    }
  }

  public Archived archive(@Nullable Instant before) {
    return party
        .connection()
        .json(
            "POST",
            "/v1/audit/archives",
            new NewArchive(before),
            Archived.class,
            Call.within(ARCHIVE_PATIENCE));
  }

  private static String query(AuditFilter filter) {
    return Json.MAPPER.valueToTree(filter).properties().stream()
        .map(it -> "&" + it.getKey() + "=" + URLEncoder.encode(it.getValue().asString(), UTF_8))
        .collect(Collectors.joining());
  }
}
