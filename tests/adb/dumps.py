"""The stand-in's state, laid out as Android 15 prints it."""

from datetime import datetime

SENSITIVE = ["USER_SENSITIVE_WHEN_GRANTED", "USER_SENSITIVE_WHEN_DENIED"]


def _lines(*lines):
    return "".join(f"{line}\n" for line in lines)


def _rect(bounds):
    return "[{},{}][{},{}]".format(*bounds)


def packages(apps):
    text = _lines("Receiver Resolver Table:", "  Non-Data Actions:", "      android.app.action.DEVICE_ADMIN_ENABLED:")
    text += _lines(*(f"        5c1d2e {app.name}/.Admin filter 77ab01" for app in apps if app.can_be_admin))
    return text + "\nPackages:\n" + "".join(map(_package, apps)) + "\nQueries:\n  system apps queryable: false\n"


def _package(app):
    rows = (
        f"        android.permission.{name}: granted={str(granted).lower()}, "
        f"flags=[ {'|'.join([*sorted(flags), *(SENSITIVE if app.is_sensitive else ['GRANTED_BY_DEFAULT'])])}]"
        for name, (granted, flags) in app.grants.items()
    )
    return _lines(
        f"  Package [{app.name}] (4be1f0a):",
        f"    appId={app.uid}",
        f"    versionCode=7 minSdk=26 targetSdk={app.target_sdk}",
        f"    versionName={app.version}",
        f"    flags=[ {'SYSTEM ' * app.is_system}HAS_CODE ]",
        "    requested permissions:",
        *(f"      android.permission.{name}" for name in app.grants),
        "    install permissions:",
        "      android.permission.INTERNET: granted=true",
        "    User 0: ceDataInode=-4107 deDataInode=812 installed=true hidden=false",
        f"      firstInstallTime={app.installed}",
        "      runtime permissions:",
        *rows,
        "    User 10: ceDataInode=0 deDataInode=0 installed=false hidden=false",
        "      firstInstallTime=1970-01-01 00:00:00",
    )


def appops(apps):
    text = "Current AppOps Service state:\n"
    for app in apps:
        text += _lines(f"  Uid u0a{app.uid - 10_000}:", "    state=cch")
        text += _lines(*(f"      {op}: mode={mode}" for op, mode in app.uid_modes.items()))
        text += _lines(f"    Package {app.name}:", *(f"      {op} ({mode}): " for op, mode in app.modes.items()))
    return text


def discrete(apps, accesses, zone):
    text = _lines("Discrete accesses: ", "  Largest chain id: 0")
    for app in (each for each in apps if each.name in accesses):
        times = (datetime.fromtimestamp(each, zone) for each in sorted(accesses[app.name]))
        text += _lines(f"  Uid: {app.uid}", f"    Package: {app.name}", "      COARSE_LOCATION")
        text += _lines("        Attribution: null")
        text += _lines(*(f"          Access [top-s] at {at:%F %R}:00.000 for 60000 milliseconds " for at in times))
    return text


def op(app, name):
    uid = [f"Uid mode: {name}: {app.uid_modes[name]}"] if name in app.uid_modes else []
    own = [f"{name}: {app.modes[name]}"] if name in app.modes else []
    return _lines(*(uid + own or ["No operations.", "Default mode: default"]))


def device_policy(admins):
    records = (line for each in admins for line in (f"    {each}:", "      uid=10101", "      testOnlyAdmin=false"))
    heading = "  Enabled Device Admins (User 0, provisioningState: 0):"
    return _lines("Current Device Policy Manager state:", heading, *records, "  ", "    mPasswordOwner=-1")


def activities(phone):
    covering = [task for task in phone.tasks if task.mode != "pinned"]
    front, (width, height) = covering[0], phone.size
    shown = covering[: 2 if front.mode == "multi-window" else 1]
    tree = ""
    for task in sorted(phone.tasks, key=lambda task: task.mode != "pinned"):
        visible = str(task in shown or task.mode == "pinned").lower()
        fields = f"type={task.type} U=0 visible={visible} mode={task.mode} sz=1"
        bounds = _rect(task.bounds or (0, 0, width, height))
        tree += _lines(
            f"      * Task{{a1 #{task.id + 500} {fields}}}",
            f"        bounds={bounds}",
            f"        * Task{{b2 #{task.id} {fields}}}",
            f"          bounds={bounds}",
            f"          * ActivityRecord{{c3 u0 {task.package}/.Main t{task.id}}}",
        )
    head = _lines(
        "ACTIVITY MANAGER ACTIVITIES (dumpsys activity activities)",
        "Display #0 (activities from top to bottom):",
        "    isSleeping=false",
        f"  ResumedActivity: ActivityRecord{{c3 u0 {front.package}/.Main t{front.id}}}",
        "ActivityTaskSupervisor state:",
        "  Display: mDisplayId=0 (organized)",
        f"    init={width}x{height} {phone.dpi}dpi mMinSizeOfResizeableTaskDp=220 cur={width}x{height}",
        "  Task display areas in top down Z order:",
        "    TaskDisplayArea DefaultTaskDisplayArea",
    )
    return f"{head}{tree}\n  rootHomeTask=Task=1\n"


def recents(tasks):
    text = _lines("ACTIVITY MANAGER RECENT TASKS (dumpsys activity recents)", "  Recent tasks:")
    text += _lines(*(f"  * Recent #{n}: Task{{b2 #{task.id} type={task.type}}}" for n, task in enumerate(tasks)))
    cards = [task for task in tasks if task.type == "standard" and task.mode != "pinned"]
    text += "\n  Visible recent tasks (most recent first):\n" * bool(cards)
    for number, task in enumerate(cards):
        text += _lines(
            f"  * RecentTaskInfo #{number}: ",
            f"    id={task.id} userId=0 hasTask=true",
            f"    realActivity={{{task.package}/{task.package}.Main}}",
            f"    isExcluded=false activityType=standard windowingMode={task.mode}",
        )
    return text


def media_sessions(playing):
    text = _lines("MEDIA SESSION SERVICE (dumpsys media_session)", f"  Sessions Stack - have {len(playing)} sessions:")
    for package, (title, state, position, updated, speed) in playing.items():
        text += _lines(
            f"    Player {package}/Player (userId=0)",
            "      ownerPid=900, ownerUid=10120, userId=0",
            f"      package={package}",
            "      active=true",
            f"      state=PlaybackState {{state={state}, position={position * 1000:.0f}, buffered position=0, "
            f"speed={speed}, updated={updated * 1000:.0f}}}",
            f"      metadata: size=3, description={title}, null, null",
        )
    return text


def rows(table, columns):
    listed = (", ".join(f"{name}={row.get(name, 'NULL')}" for name in columns) for row in table)
    return _lines(*(f"Row: {number} {row}" for number, row in enumerate(listed))) or "No result found.\n"
