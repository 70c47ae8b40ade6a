package dev.skep.session.settings;

import dev.skep.core.settings.Setting;
import java.util.List;

/// The keys of the web page and its API. The server reads them when it starts.
public final class WebSettings {
    public static final Setting<String> HOSTS = Setting.text(
            "skep.web.hosts", "", "Further names by which browsers reach the web port, with commas between.");
    public static final Setting<Long> UPLOAD_SIZE =
            Setting.size("skep.web.upload.size", "10g", "The largest file that the web port takes.");
    public static final Setting<Long> RESULT_ROWS = Setting.number(
            "skep.web.result.rows", 1_000_000, "The most rows of one result that are kept for the web page.");

    static final List<Setting<?>> ALL = List.of(HOSTS, UPLOAD_SIZE, RESULT_ROWS);

    private WebSettings() {}
}
