package org.splitpen.store.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.splitpen.api.Json;
import org.splitpen.api.PartyRole;
import org.splitpen.api.Problem;
import org.splitpen.api.ProblemType;
import org.splitpen.api.client.Urls;
import org.splitpen.store.hsm.HsmAddress;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.dataformat.yaml.YAMLMapper;

/** A party's settings: {@code splitpen.yaml}. Relative paths start at the party's folder. */
public record Config(
    int version,
    PartyRole role,
    String url,
    String listen,
    String hsm,
    String hsmPinFile,
    @Nullable String softhsmFolder,
    @Nullable Integer poolMemoryMib,
    @Nullable Integer linkIdleMinutes,
    @Nullable String kitDir,
    @Nullable Integer refreshDays,
    @Nullable Integer auditDays,
    @Nullable String auditDir,
    @Nullable String webhookUrlFile) {

  public static final int VERSION = 1;
  private static final int DEFAULT_POOL_MEMORY_MIB = 128;
  private static final int LEAST_POOL_MEMORY_MIB = 32;
  private static final int DEFAULT_LINK_IDLE_MINUTES = 60;
  private static final Pattern ADDRESS_AND_PORT = Pattern.compile("\\[?(.+?)]?:([0-9]{1,5})");
  private static final YAMLMapper YAML =
      YAMLMapper.builder()
          .annotationIntrospector(Json.MAPPER.deserializationConfig().getAnnotationIntrospector())
          .propertyNamingStrategy(PropertyNamingStrategies.KEBAB_CASE)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .build();

  static Config decode(byte[] content, Path file) {
    try {
      Config config = YAML.readValue(content, Config.class);
      if (config == null) {
        throw Problem.badRequest("it is empty", "restore it");
      }
      return config.checked();
    } catch (JacksonException e) {
      throw new Problem(
          ProblemType.BAD_FILE,
          "%s: %s".formatted(file, describe(e)),
          "correct it; docs/configuration.md lists the settings");
    } catch (Problem e) {
      throw new Problem(ProblemType.BAD_FILE, file + ": " + e.detail(), e.next());
    }
  }

  /** This, if every setting can be used. */
  public Config checked() {
    if (version != VERSION) {
      throw Problem.badRequest(
          "its version is %d, and this Splitpen reads version %d".formatted(version, VERSION),
          "use the version of Splitpen that wrote it, or a later one");
    }
    if (poolMemoryBytes() < (long) LEAST_POOL_MEMORY_MIB << 20 || !linkIdle().isPositive()) {
      throw Problem.badRequest(
          "pool-memory-mib is at least %d, and link-idle-minutes at least 1"
              .formatted(LEAST_POOL_MEMORY_MIB),
          "raise the one that is lower");
    }
    if (refreshDays != null && (refreshDays < 1 || role != PartyRole.COORDINATOR)) {
      throw Problem.badRequest(
          "refresh-days is a setting of a coordinator, and at least 1",
          "correct it, or leave it out");
    }
    if ((auditDays != null && auditDays < 1) || (auditDir != null && auditDir.isBlank())) {
      throw Problem.badRequest(
          "audit-days is at least 1, and audit-dir names a folder", "correct it, or leave it out");
    }
    if (kitDir != null && kitDir.isBlank()) {
      throw Problem.badRequest("kit-dir is empty", "name a folder, or leave it out");
    }
    if (webhookUrlFile != null && (webhookUrlFile.isBlank() || webhookUrlFile.contains("://"))) {
      throw Problem.badRequest(
          "webhook-url-file does not name a file",
          "put the URL in a file of mode 0600 and name that, or leave the setting out");
    }
    if ((hsmPinFile + softhsmFolder + kitDir + auditDir + webhookUrlFile).contains("\0")) {
      throw Problem.badRequest("a path has a NUL character", "remove it");
    }
    var _ = address();
    var _ = listenAddress();
    if (HsmAddress.parse(hsm).module() == null && softhsmFolder == null) {
      throw Problem.badRequest(
          "the HSM's URI has no module-path", "add ?module-path=/path/to/module.so");
    }
    return this;
  }

  public URI address() {
    return Urls.checked(url);
  }

  /** Not yet resolved. */
  public InetSocketAddress listenAddress() {
    Matcher parts = ADDRESS_AND_PORT.matcher(listen.strip());
    int port = parts.matches() ? Integer.parseInt(parts.group(2)) : 0;
    if (port < 1 || port > 0xffff) {
      throw Problem.badRequest(
          "the address to listen on is not ADDRESS:PORT", "give one such as 0.0.0.0:7443");
    }
    return InetSocketAddress.createUnresolved(parts.group(1), port);
  }

  public long poolMemoryBytes() {
    return (long) requireNonNullElse(poolMemoryMib, DEFAULT_POOL_MEMORY_MIB) << 20;
  }

  public Duration linkIdle() {
    return Duration.ofMinutes(requireNonNullElse(linkIdleMinutes, DEFAULT_LINK_IDLE_MINUTES));
  }

  public Config withHsmPinFile(Path file) {
    String path = file.toAbsolutePath().toString();
    return new Config(
        version,
        role,
        url,
        listen,
        hsm,
        path,
        softhsmFolder,
        poolMemoryMib,
        linkIdleMinutes,
        kitDir,
        refreshDays,
        auditDays,
        auditDir,
        webhookUrlFile);
  }

  /** The file that {@code init} writes, with the optional settings as comments. */
  byte[] encode() {
    return """
    # Read when the party starts. Relative paths start at this folder.
    version: %d
    role: %s

    # Where others reach this party, and where it listens.
    url: %s
    listen: %s

    # The token that seals the shares and holds the identity key.
    hsm: %s
    hsm-pin-file: %s
    %s
    # Memory for presignatures and the batches that make them.
    # pool-memory-mib: %d
    # A link that signs nothing for this long ends, with its pool.
    # link-idle-minutes: %d

    # A folder, best on another machine, in which to keep a kit up to date.
    # kit-dir: /mnt/backup/splitpen-kit

    # Move audit records of this age to signed files in audit-dir.
    # audit-days: 90
    # audit-dir: audit

    # A file of mode 0600 with a URL, at which to announce waiting requests and alarms.
    # webhook-url-file: webhook.url
    %s\
    """
        .formatted(
            version,
            role,
            quoted(url),
            quoted(listen),
            quoted(hsm),
            quoted(hsmPinFile),
            softhsmFolder == null ? "" : "softhsm-folder: " + quoted(softhsmFolder) + "\n",
            DEFAULT_POOL_MEMORY_MIB,
            DEFAULT_LINK_IDLE_MINUTES,
            role == PartyRole.COORDINATOR
                ? "\n# Refresh each backed-up key when its shares are this old.\n# refresh-days: 30\n"
                : "")
        .getBytes(UTF_8);
  }

  private static String quoted(String text) {
    return Json.MAPPER.writeValueAsString(text);
  }

  private static String describe(JacksonException failure) {
    if (failure instanceof UnrecognizedPropertyException || !failure.getPath().isEmpty()) {
      return Json.describe(failure).replace("field", "setting");
    }
    var place = failure.getLocation();
    return (place == null || place.getLineNr() < 1 ? "it" : "line " + place.getLineNr())
        + " is not of the form \"setting: value\" in UTF-8, or repeats a setting";
  }
}
