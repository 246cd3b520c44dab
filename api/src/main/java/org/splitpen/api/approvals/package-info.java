/** Requests that wait for approvers. */
@NullMarked
package org.splitpen.api.approvals;

import org.jspecify.annotations.NullMarked;
