package io.esclusa.manifest;

/** Why a thing cannot be as the manifest says. The message names the field at fault, if there is one. */
public record Mistake(Address address, String message) {}
