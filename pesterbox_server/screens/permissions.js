// Notes which permissions a page is waiting for, so that a step can wait until the prompt is on screen.
(() => {
  const waiting = (window.awaitedPermissions = []);
  let asked = 0;

  function note(name) {
    const { promise, resolve } = Promise.withResolvers();
    const request = { name, id: `${performance.timeOrigin}/${asked++}`, answered: promise };
    waiting.push(request);
    return (then) => (result) => {
      waiting.splice(waiting.indexOf(request), 1);
      resolve();
      then?.(result);
      return result;
    };
  }

  const { requestPermission } = window.Notification ?? {};
  if (requestPermission) {
    Notification.requestPermission = (then) => requestPermission.call(Notification).then(note("notifications")(then));
  }

  const { getCurrentPosition } = Geolocation.prototype;
  Geolocation.prototype.getCurrentPosition = function (found, failed, options) {
    const answered = note("geolocation");
    getCurrentPosition.call(this, answered(found), answered(failed), options);
  };
})();
