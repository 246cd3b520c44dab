/** A party's clients, policies and pins as a signed file, for review and for a new machine. */
@NullMarked
package org.splitpen.api.config;

import org.jspecify.annotations.NullMarked;
