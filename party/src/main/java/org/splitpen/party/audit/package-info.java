/** Reading, witnessing and archiving the audit log. */
@NullMarked
package org.splitpen.party.audit;

import org.jspecify.annotations.NullMarked;
