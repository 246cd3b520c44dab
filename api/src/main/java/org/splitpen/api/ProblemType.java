package org.splitpen.api;

import java.util.Locale;
import java.util.stream.Stream;

/** Every way that a request or a command can fail. The slugs are public and never change. */
public enum ProblemType {
  BAD_REQUEST(400, Exit.BAD_USAGE, "The request is not valid"),
  INVITATION_MISTYPED(400, Exit.BAD_USAGE, "The invitation is mistyped"),
  BAD_CERTIFICATE(400, Exit.FAILED, "The certificates are not a chain for the key"),
  BAD_POLICY(400, Exit.FAILED, "The policy cannot be used"),
  BAD_KEY_FILE(400, Exit.FAILED, "The file is not a private key that can be imported"),
  BAD_AUDIT_LOG(400, Exit.FAILED, "The audit log does not verify"),
  BAD_SIGNATURE(400, Exit.FAILED, "The signature does not verify"),
  BAD_SHEET(400, Exit.FAILED, "The sheet is mistyped, or is not the one needed"),
  BAD_DRILL(400, Exit.FAILED, "The drill's challenge or answer cannot be used"),
  WRONG_PASSPHRASE(400, Exit.FAILED, "The passphrase is wrong"),
  WRONG_WORDS(400, Exit.FAILED, "The words do not match"),
  CEREMONY_STOPPED(400, Exit.FAILED, "The ceremony cannot go on"),
  DECLINED(400, Exit.FAILED, "The person who was asked said no"),
  NOT_ENROLLED(401, Exit.REFUSED, "The caller is not enrolled"),
  PIN_REQUIRED(403, Exit.REFUSED, "A PIN is required"),
  WRONG_PIN(403, Exit.REFUSED, "The PIN is wrong"),
  PIN_LOCKED(403, Exit.REFUSED, "The PIN is locked"),
  WRONG_ROLE(403, Exit.REFUSED, "The caller's role does not allow this"),
  KEY_DISABLED(403, Exit.REFUSED, "The key is disabled"),
  KEY_FROZEN(403, Exit.REFUSED, "The key's protocol has frozen it"),
  POLICY_REFUSED(403, Exit.REFUSED, "A rule of the key's policy refuses"),
  SUSPENDED(403, Exit.REFUSED, "The party was restored, and is not yet confirmed"),
  NOT_AN_APPROVER(403, Exit.REFUSED, "The request is not for the caller to approve"),
  UNPINNED_HOLDER(403, Exit.REFUSED, "A holder is not pinned"),
  UNPINNED_COMMITTEE(403, Exit.REFUSED, "A committee is not pinned"),
  PEER_REFUSED(403, Exit.REFUSED, "One party refuses the other"),
  INVITATION_UNKNOWN(403, Exit.FAILED, "The invitation is unknown"),
  UNKNOWN_KEY(404, Exit.FAILED, "No such key"),
  UNKNOWN_CLIENT(404, Exit.FAILED, "No such client"),
  UNKNOWN_PEER(404, Exit.FAILED, "No such peer"),
  UNKNOWN_COMMITTEE(404, Exit.FAILED, "No such committee"),
  UNKNOWN_REQUEST(404, Exit.FAILED, "No such request"),
  NO_CARD_ENROLLED(404, Exit.FAILED, "The key has no card"),
  NO_CERTIFICATE(404, Exit.FAILED, "The key has no certificate"),
  NOT_SIGNED(404, Exit.FAILED, "The log has no signature of the file"),
  UNKNOWN_ROUTE(404, Exit.FAILED, "No such route"),
  WRONG_METHOD(405, Exit.FAILED, "The route does not take this method"),
  NAME_TAKEN(409, Exit.FAILED, "The name is taken"),
  CKA_ID_TAKEN(409, Exit.FAILED, "Another key has the CKA_ID"),
  LAST_ADMINISTRATOR(409, Exit.REFUSED, "The last administrator stays"),
  COMMITTEE_IN_USE(409, Exit.FAILED, "Keys are backed up to the committee"),
  STALE_KIT(409, Exit.FAILED, "The kit is older than a party's keys"),
  AWAITING_APPROVAL(409, Exit.REFUSED, "The signature waits for approval"),
  MATERIAL_PENDING(409, Exit.FAILED, "The key's material is being made"),
  ACTION_REFUSED(409, Exit.FAILED, "The key's protocol refuses the action"),
  REQUEST_CLOSED(409, Exit.FAILED, "The request no longer waits"),
  KEY_BUSY(409, Exit.FAILED, "The key has another blind request open"),
  WRONG_KEY_TYPE(409, Exit.FAILED, "The key does not make such signatures"),
  CARD_REQUIRED(409, Exit.REFUSED, "The key signs only with its card"),
  CARD_SPENT(409, Exit.FAILED, "The card has no presignatures left"),
  WRONG_CARD(409, Exit.FAILED, "It is another card"),
  CARD_REFUSED(409, Exit.FAILED, "The card refuses the command"),
  NO_READER(500, Exit.FAILED, "There is no card reader"),
  NO_CARD(500, Exit.FAILED, "There is no card in the reader"),
  CARD_REMOVED(500, Exit.FAILED, "The card was pulled out"),
  NOT_PAIRED(409, Exit.FAILED, "No cosigner is paired"),
  OUT_OF_STEP(409, Exit.FAILED, "The parties are out of step"),
  INVITATION_USED(410, Exit.FAILED, "The invitation has been used"),
  INVITATION_EXPIRED(410, Exit.FAILED, "The invitation has expired"),
  TOO_LARGE(413, Exit.FAILED, "The request is too large"),
  WRONG_MEDIA_TYPE(415, Exit.FAILED, "The route does not take or give this media type"),
  INTERNAL(500, Exit.FAILED, "Something unexpected went wrong"),
  BAD_FILE(500, Exit.FAILED, "A file or folder cannot be used"),
  BAD_SETUP(500, Exit.FAILED, "This machine is not set up rightly"),
  FOLDER_IN_USE(500, Exit.FAILED, "The folder is in use"),
  PORT_TAKEN(500, Exit.FAILED, "The address cannot be listened on"),
  WRONG_HSM_PIN(503, Exit.FAILED, "The HSM refuses its PIN"),
  PEER_FAULT(502, Exit.FAILED, "A party broke the protocol"),
  PARTY_UNREACHABLE(503, Exit.UNREACHABLE, "A party is unreachable"),
  HSM_UNAVAILABLE(503, Exit.FAILED, "The HSM is unavailable"),
  STORE_UNAVAILABLE(503, Exit.FAILED, "The database is unavailable"),
  OVERLOADED(503, Exit.FAILED, "The party is overloaded");

  /** The exit statuses of the {@code splitpen} command. */
  public static final class Exit {
    public static final int FAILED = 1;
    public static final int BAD_USAGE = 2;
    public static final int REFUSED = 3;
    public static final int UNREACHABLE = 4;

    private Exit() {}
  }

  private final int status;
  private final int exitStatus;
  private final String title;

  ProblemType(int status, int exitStatus, String title) {
    this.status = status;
    this.exitStatus = exitStatus;
    this.title = title;
  }

  /** The type with this URI; a later version's is judged by its HTTP status. */
  static ProblemType of(String uri, int status) {
    return Stream.of(values())
        .filter(type -> type.uri().equals(uri))
        .findFirst()
        .orElse(status == 403 ? PEER_REFUSED : INTERNAL);
  }

  public String slug() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String uri() {
    return "urn:splitpen:problem:" + slug();
  }

  /** Whether another replica of the same party may be free of it. */
  public boolean isOfOneReplica() {
    return this == PARTY_UNREACHABLE
        || this == HSM_UNAVAILABLE
        || this == WRONG_HSM_PIN
        || this == STORE_UNAVAILABLE;
  }

  public int status() {
    return status;
  }

  public int exitStatus() {
    return exitStatus;
  }

  public String title() {
    return title;
  }
}
