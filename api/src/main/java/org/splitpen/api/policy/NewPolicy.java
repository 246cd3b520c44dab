package org.splitpen.api.policy;

/** A policy file's text, in YAML. */
public record NewPolicy(String text) {}
