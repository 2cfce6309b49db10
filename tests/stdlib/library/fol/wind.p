include('weather.ax', [wind]).
