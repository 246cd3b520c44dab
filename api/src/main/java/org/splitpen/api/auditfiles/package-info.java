/** Reading and verifying exports and archives of the audit log, with no party at hand. */
@NullMarked
package org.splitpen.api.auditfiles;

import org.jspecify.annotations.NullMarked;
