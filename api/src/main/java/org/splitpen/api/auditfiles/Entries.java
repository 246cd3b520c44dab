package org.splitpen.api.auditfiles;

import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.splitpen.api.Json;
import org.splitpen.api.audit.AuditRecord;
import org.splitpen.api.audit.Checkpoint;
import org.splitpen.api.audit.LogHeader;
import org.splitpen.api.audit.Stub;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.ObjectReader;

/** What one line says, checked as far as that line alone allows. */
final class Entries {
  private static final ObjectReader FIELDS = Json.MAPPER.readerFor(TreeMap.class);
  private static final ObjectReader HEADER = strictly(LogHeader.class);
  private static final ObjectReader CHECKPOINT = strictly(Checkpoint.class);
  private static final Set<String> NUMBERS = Set.of("version", "number", "i");
  private static final int LONGEST_CHAIN_ID = 64;

  private Entries() {}

  // No signature would cover a field that is unknown.
  private static ObjectReader strictly(Class<?> type) {
    return Json.MAPPER.readerFor(type).with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES);
  }

  @SuppressWarnings("unchecked") // JSON's names are strings.
  static Map<String, Object> fields(Lines line) {
    return (Map<String, Object>) line.read(FIELDS);
  }

  static LogHeader header(Lines line) {
    return (LogHeader) line.read(HEADER);
  }

  static Checkpoint checkpoint(Lines line) {
    var checkpoint = (Checkpoint) line.read(CHECKPOINT);
    if (!checkpoint.stub().wellFormed()
        || !checkpoint.peers().stream().allMatch(Stub::wellFormed)
        || !checkpoint.matchesItsStub()) {
      throw line.damaged("this checkpoint was changed");
    }
    return checkpoint;
  }

  /** {@code fields} are those of the line, and are used up. */
  static AuditRecord record(Lines line, Map<String, Object> fields) {
    if (fields.containsKey("format")) {
      throw line.damaged("another file starts here; give each file on its own");
    }
    Object hash = fields.remove("hash");
    if (!fields.entrySet().stream().allMatch(Entries::hasOneSpelling)
        || !AuditRecord.hashOf(fields).equals(hash)) {
      throw line.damaged("this record was changed: it does not match its hash");
    }
    fields.put("hash", hash);
    try {
      AuditRecord record = Json.MAPPER.convertValue(fields, AuditRecord.class);
      if (record.version() != AuditRecord.VERSION || !isPlausible(record.time())) {
        throw line.damaged("this record has a version or a time that no record of ours has");
      }
      if (record.chain().length() > LONGEST_CHAIN_ID) {
        throw line.damaged("this record's chain has a longer id than any of ours");
      }
      return record;
    } catch (JacksonException e) {
      throw line.damaged(Json.describe(e));
    }
  }

  // The hash is of text, and UTF-8 turns a lone surrogate into a question mark.
  private static boolean hasOneSpelling(Map.Entry<String, Object> field) {
    return NUMBERS.contains(field.getKey())
        ? field.getValue() instanceof Integer || field.getValue() instanceof Long
        : field.getValue() instanceof String text && !hasLoneSurrogate(text);
  }

  private static boolean hasLoneSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return text.codePoints().anyMatch(it -> Character.getType(it) == Character.SURROGATE);
      }
    }
    return false;
  }

  private static boolean isPlausible(Instant time) {
    return !time.isBefore(Instant.EPOCH) && time.isBefore(Stub.LATEST);
  }
}
