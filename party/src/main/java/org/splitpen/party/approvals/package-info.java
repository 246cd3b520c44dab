/** Requests that wait for approvers, and the consent to a signature that follows. */
@NullMarked
package org.splitpen.party.approvals;

import org.jspecify.annotations.NullMarked;
