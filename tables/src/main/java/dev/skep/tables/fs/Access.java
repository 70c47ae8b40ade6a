package dev.skep.tables.fs;

/// Who owns a file, and who may do what with it.
///
/// @param mode the permission bits, as `chmod` takes them
public record Access(String owner, String group, int mode, int replicas) {}
