include('weather.ax', [snow]).
