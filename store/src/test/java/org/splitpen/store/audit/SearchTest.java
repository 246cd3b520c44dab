package org.splitpen.store.audit;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import org.splitpen.api.Json;
import org.splitpen.api.audit.AuditFilter;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.store.TestDatabase;
import org.splitpen.store.database.Database;

@ParameterizedClass
@EnumSource(TestDatabase.class)
class SearchTest {
  @Parameter TestDatabase kind;

  private static final String ODD = "=Žofie \"100%\" <b>\\";
  private static Database database;
  private static List<AuditRecord> all;

  @BeforeParameterizedClassInvocation
  static void fill(TestDatabase kind, @TempDir Path folder) {
    database = kind.create(folder).get();
    var random = new Random(1);
    database
        .submit(sql -> {
          var log = new AuditLog(sql, "c");
          for (int i = 0; i < 13_000; i++) {
            byte[] digest = new byte[32];
            random.nextBytes(digest);
            String who = i % 3001 == 7 ? ODD : "build-" + i % 11;
            Event event = Event.of(who, i % 500 == 0 ? "key.disable" : "sign").request("r-" + i);
            log.append(
                event
                    .key("k" + i % 3, "web")
                    .digest(who, digest)
                    .outcome(i % 100 == 0 ? "refused" : "allowed"));
          }
          return true;
        })
        .join();
    all =
        database.read(sql ->
            sql.list(
                "select body from audit_record order by position",
                row -> Json.MAPPER.readValue(row.getString(1), AuditRecord.class)));
  }

  @AfterParameterizedClassInvocation
  static void close() {
    database.close();
  }

  @Test
  void eachConditionFindsItsRecordsInBothDirections() {
    String digest = all.get(77).digest();
    finds("key", "k1", it -> it.key().equals("k1"));
    finds("client", "build-1", it -> it.client().equals("build-1"));
    finds("actor", ODD, it -> it.actor().equals(ODD));
    finds("action", "Key", it -> it.action().equals("key.disable"));
    finds("outcome", "refused", it -> it.outcome().equals("refused"));
    finds("digest", digest, it -> it.number() == 78);
    finds("digest", digest.substring(0, 9), it -> it.number() == 78);
    finds("request_id", "r-12", it -> it.number() == 13);
    finds("text", " žOFIE \"100%", it -> it.actor().equals(ODD));
  }

  @Test
  void timesAreFoundAcrossSpans() {
    for (int at : new int[] {1000, 4095, 4096, 9000, 12_900}) {
      Instant time = all.get(at).time();
      finds("since", time.toString(), it -> !it.time().isBefore(time));
      finds("until", time.toString(), it -> it.time().isBefore(time));
    }
  }

  @Test
  void theNameOfAFieldIsNoMatch() {
    assertThat(backwards(AuditFilter.ALL.withText("previous"))).isEmpty();
  }

  private static void finds(String field, String value, Predicate<AuditRecord> wanted) {
    var filter =
        Json.MAPPER.treeToValue(
            Json.MAPPER.createObjectNode().put(field, value), AuditFilter.class);
    List<AuditRecord> expected = all.stream().filter(wanted).toList();
    assertThat(expected).isNotEmpty();
    assertThat(backwards(filter).reversed()).isEqualTo(expected);
    var forwards = new ArrayList<AuditRecord>();
    for (Long next = 0L; next != null; ) {
      long after = next;
      var page = database.read(sql -> new AuditLog(sql, "c").page(filter, after));
      forwards.addAll(page.records());
      next = page.next();
    }
    assertThat(forwards).isEqualTo(expected);
  }

  private static List<AuditRecord> backwards(AuditFilter filter) {
    var found = new ArrayList<AuditRecord>();
    Long older = null;
    do {
      Long before = older;
      var search = database.read(sql -> new AuditLog(sql, "c").search(filter, before, 700));
      found.addAll(search.records());
      older = search.older();
    } while (older != null);
    return found;
  }
}
