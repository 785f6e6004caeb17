<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="terrain" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="terrain.png" width="80" height="16"/>
 <tile id="0" type="wall"/>
 <tile id="1" type="pit"/>
 <tile id="2" type="ice"/>
 <tile id="3" type="boost"/>
 <tile id="4" type="floor"/>
</tileset>
