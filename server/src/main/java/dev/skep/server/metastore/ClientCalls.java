package dev.skep.server.metastore;

import static org.apache.hadoop.hive.metastore.api.ThriftHiveMetastore.*;

import com.facebook.fb303.FacebookService;
import com.facebook.fb303.fb_status;
import dev.skep.hivemetastore.FromThrift;
import dev.skep.metastore.PartitionNames;
import dev.skep.server.hive.ServerInfo;
import dev.skep.session.settings.ServerSettings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.hive.metastore.api.CmRecycleResponse;
import org.apache.hadoop.hive.metastore.api.CurrentNotificationEventId;
import org.apache.hadoop.hive.metastore.api.FireEventResponse;
import org.apache.hadoop.hive.metastore.api.MetaException;
import org.apache.hadoop.hive.metastore.api.NotificationEventResponse;
import org.apache.hadoop.hive.metastore.api.ScheduledQueryPollResponse;
import org.apache.hadoop.hive.metastore.api.WMGetActiveResourcePlanResponse;
import org.jspecify.annotations.Nullable;

/// The methods that clients call as they start, or in passing, about things that Skep's metastore does not have.
final class ClientCalls {

    /// With the lease, the only settings that are told. The server's own may hold secrets.
    private static final Map<String, String> SETTINGS = Map.of(
            "hive.exec.default.partition.name", PartitionNames.DEFAULT_VALUE,
            "metastore.default.partition.name", PartitionNames.DEFAULT_VALUE,
            "hive.metastore.try.direct.sql", "true",
            "metastore.try.direct.sql", "true",
            "hive.metastore.partition.name.whitelist.pattern", "",
            "metastore.partition.name.whitelist.pattern", "");

    private ClientCalls() {}

    /// Trino paces its heartbeats by the lease.
    private static Optional<Object> setting(Call call, @Nullable String key) {
        return ServerSettings.METASTORE_LEASE.key().equals(key) || "metastore.txn.timeout".equals(key)
                ? Optional.of(
                        call.execution().get(ServerSettings.METASTORE_LEASE).toMillis() + "ms")
                : Optional.ofNullable(key).map(SETTINGS::get);
    }

    static void declare(Methods methods) {
        methods.read(FacebookService.getStatus_args.class, (_, _) -> fb_status.ALIVE);
        methods.read(FacebookService.getVersion_args.class, (_, _) -> ServerInfo.HIVE_VERSION);
        // Who the client says it is decides nothing.
        methods.read(set_ugi_args.class, (_, in) -> FromThrift.list(in.getGroup_names()));
        methods.read(
                get_config_value_args.class,
                (call, in) -> setting(call, in.getName())
                        .orElse(in.isSetDefaultValue() ? in.getDefaultValue() : Methods.NOTHING));
        methods.read(
                getMetaConf_args.class,
                (call, in) -> setting(call, in.getKey())
                        .orElseThrow(() -> new MetaException("Invalid configuration key " + in.getKey())));
        methods.accept(setMetaConf_args.class, (_, in) -> {
            // MSCK says in this way that it will send filters as text, which shows by itself.
            if (!String.valueOf(in.getKey()).endsWith("metastore.expression.proxy")) {
                throw new MetaException("Invalid configuration key " + in.getKey());
            }
        });
        methods.accept(flushCache_args.class, (_, _) -> {});

        // As a Hive metastore answers that has no listeners, workload plans or scheduled queries.
        methods.read(get_current_notificationEventId_args.class, (_, _) -> new CurrentNotificationEventId(0));
        methods.read(get_next_notification_args.class, (_, _) -> new NotificationEventResponse(List.of()));
        methods.read(fire_listener_event_args.class, (_, _) -> new FireEventResponse(List.of()));
        methods.read(cm_recycle_args.class, (_, _) -> new CmRecycleResponse());
        methods.read(get_active_resource_plan_args.class, (_, _) -> new WMGetActiveResourcePlanResponse());
        methods.read(scheduled_query_poll_args.class, (_, _) -> new ScheduledQueryPollResponse());

        methods.refuse(
                "Managing grants through the metastore port",
                "Run GRANT, REVOKE and SHOW GRANT in Skep.",
                create_role_args.class,
                drop_role_args.class,
                get_role_names_args.class,
                list_roles_args.class,
                grant_role_args.class,
                revoke_role_args.class,
                grant_revoke_role_args.class,
                get_principals_in_role_args.class,
                get_role_grants_for_principal_args.class,
                get_privilege_set_args.class,
                list_privileges_args.class,
                grant_privileges_args.class,
                revoke_privileges_args.class,
                grant_revoke_privileges_args.class);
        methods.refuse(
                "A second catalog",
                "Make a database instead.",
                create_catalog_args.class,
                alter_catalog_args.class,
                drop_catalog_args.class);
    }
}
